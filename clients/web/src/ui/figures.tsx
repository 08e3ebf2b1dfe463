import { type Card, QUEEN_OF_SPADES, rankOf } from "hearts-client/rules";
import type { JSX } from "preact";
import { mirrored, oval } from "./drawing";

// Drawn back to front, at four times the card's scale: x from -100 to 100, y from 0 to 280.
// Above y = 105 only a spire fits between the rank and the suit sign.
type Paint = "suit" | "skin" | "gold" | "ink" | "line" | "lips" | "white" | "flame";
type Layer = [Paint, string];

const both = (paint: Paint, ...halves: string[]): Layer => [paint, mirrored(halves.join(""))];

/** A broad Bayon face under a tiered mokot. */
const KING = [
  both(
    "suit",
    "M0,232 24,232Q44,240 66,242Q82,250 82,276L0,276M0,98 7,98 10,116 17,120 19,134 27,138 31,156 0,156",
  ),
  both("skin", "M30,174Q44,164 43,182L40,208 30,208M0,214 21,214 23,236 0,252"),
  both("skin", "M0,156 34,156 34,194Q34,216 20,225Q10,231 0,231"),
  both(
    "gold",
    "M0,36 3,76 6,80 4,86 9,89 7,100 0,100M0,100 9,101 15,98 13,114 0,113",
    "M0,117 6,119 15,118 24,113 21,132 0,131",
    "M0,134 7,142 14,137 20,144 27,139 31,145 41,140 37,169Q20,161 0,164",
    "M39,178Q62,168 55,134Q51,150 41,154ZM39,204Q50,218 39,230Q29,218 39,204",
    "M0,248Q16,247 24,233L43,239Q36,262 18,264Q8,266 0,274",
    "M52,242Q76,242 86,220Q92,250 76,260Q60,256 52,242",
  ),
  both(
    "suit",
    "M0,103 4,107 0,111M0,120 5,125 0,130M0,146 6,154 0,162M0,252 6,259 0,266",
    oval(13, 125, 3),
    oval(16, 154, 4),
    oval(29, 157, 4),
    oval(26, 250, 3),
    oval(75, 250, 3),
  ),
  both("white", "M8,187Q18,184 28,186Q18,194 8,187"),
  both("line", "M5,178Q17,172 29,178M7,187Q18,183 29,186M0,204Q9,204 7,198"),
  both("lips", "M0,213Q6,212 13,214Q8,220 0,220"),
  both("ink", oval(17, 188, 3.5, 3), "M0,208Q8,207 13,210Q17,211 21,209Q17,215 0,212"),
];

const GOWN = "M0,236 20,236Q36,243 52,245Q68,250 70,276L0,276";

/** The three spires, flower discs, earrings and collar of Angkor Wat's apsaras. */
const APSARA = [
  both("skin", "M0,214 13,214 15,238 0,250"),
  both("skin", "M0,162 28,162 29,191Q27,214 11,224Q5,227 0,227"),
  both(
    "gold",
    "M0,74Q3,100 10,112L7,116Q16,126 13,138L0,138",
    "M24,146Q22,134 32,128L30,123Q44,118 50,106Q51,120 53,129L48,130Q54,144 42,156Z",
    "M0,154Q22,153 36,166L32,182Q20,166 0,171",
    "M0,245Q12,244 16,233L38,241Q34,258 20,261Q10,263 0,273M35,209 43,226 35,237 27,226Z",
  ),
  both(
    "gold",
    oval(30, 150, 12),
    oval(45, 172, 11),
    oval(35, 202, 8),
    "M0,128Q14,129 14,143Q14,156 0,157",
  ),
  both(
    "suit",
    oval(30, 150, 6),
    oval(45, 172, 5),
    oval(35, 202, 3),
    oval(23, 250, 3),
    "M0,134 7,143 0,152M0,250 6,257 0,264",
  ),
];

const QUEEN = [
  both("ink", "M0,146 36,156Q48,194 46,216Q46,232 52,242L0,242"),
  both("suit", GOWN),
  ...APSARA,
  both("line", "M6,183Q15,177 24,181M0,206 4,205"),
  both("ink", "M7,190Q16,193 27,187Q18,199 7,190"),
  both("lips", "M0,213Q4,210 11,212Q6,219 0,219"),
];

/** The queen of spades, awake, in a ring of dark flames. */
const VILLAIN = [
  both(
    "flame",
    "M0,136 50,146Q70,144 78,126Q88,152 72,170Q84,170 90,160Q94,190 74,204Q84,206 91,200Q90,226 70,236Q80,238 88,234Q84,256 60,266L0,266",
  ),
  both("suit", "M0,146 36,156Q54,194 50,216Q50,232 58,248L0,248", GOWN),
  ...APSARA,
  both("white", "M7,193Q14,186 25,185Q21,198 7,193"),
  both("line", "M5,185Q14,177 25,176M6,193Q14,186 27,184M0,206 4,205"),
  both("ink", oval(16, 191, 4)),
  both("lips", "M0,213Q5,210 14,209Q8,220 0,220"),
];

/** A young guard in a low diadem. Not a krama: with black clothes it recalls the Khmer Rouge. */
const JACK: Layer[] = [
  both("suit", "M0,230 20,230Q38,239 58,241Q74,248 76,276L0,276"),
  both("skin", "M28,177Q41,168 39,184Q38,196 28,198M0,210 15,210 17,233 0,248"),
  both("skin", "M0,146 31,146 31,190Q29,211 13,220Q6,224 0,224"),
  both("white", "M7,185Q16,176 25,184Q16,191 7,185"),
  both("ink", "M0,120Q34,120 35,154L31,180 26,158 0,156", oval(15.5, 184, 4)),
  [
    "suit",
    "M-36,146Q0,132 36,146Q44,126 64,124Q64,144 46,151Q66,156 70,180Q46,178 37,157L36,166Q0,154 -36,166Z",
  ],
  ["gold", "M-68,116Q-52,144 -64,156L-58,164 -78,164 -72,156Q-84,144 -68,116M-70,164h4V250l-4,4z"],
  both(
    "gold",
    "M0,126Q4,136 11,141Q14,150 0,157M0,244Q10,242 17,229L28,234Q20,252 0,256M38,238 48,240Q40,264 18,275L0,275 0,272Q28,262 38,238",
    oval(22, 152, 4),
  ),
  both("line", "M7,173Q16,168 25,173M7,184Q16,176 25,183M0,201 5,200M0,211Q7,211 12,207"),
];

/** Kbach scrolls under an ace's sign. */
const ACE = [
  both(
    "gold",
    "M0,256Q9,262 0,272",
    "M12,264Q34,266 50,258Q36,254 40,244Q44,236 52,240Q46,244 50,248Q62,250 64,236Q76,230 80,212Q92,240 74,254Q80,256 86,252Q78,270 56,268Q34,274 12,264",
  ),
];

const FIGURES: Record<number, Layer[]> = { 11: JACK, 12: QUEEN, 13: KING, 14: ACE };

export const isCourt = (card: Card): boolean => rankOf(card) > 10 && rankOf(card) < 14;

/** A court's portrait or an ace's ornament, and nothing for the other ranks. */
export function Figure({ card }: { card: Card }): JSX.Element | null {
  const layers = card === QUEEN_OF_SPADES ? VILLAIN : FIGURES[rankOf(card)];
  if (!layers) return null;
  return (
    <g transform="translate(25) scale(.25)">
      {layers.map(([paint, path]) => (
        <path key={path} class={`paint-${paint}`} d={path} />
      ))}
    </g>
  );
}
