import { mirrored, oval } from "./drawing";

/** Filled, or a line if it has a width. x runs from -50 to 50, and y from 0 to 100. */
type Shape = [colour: string, path: string, width?: number];

const INK = "#2a1e1c";
const CREAM = "#fff6e6";

const ground = (colour: string): Shape => [colour, oval(0, 50, 50)];
const pair = (colour: string, ...halves: string[]): Shape => [colour, mirrored(halves.join(""))];
const lines = (colour: string, half: string, width = 2): Shape => [colour, mirrored(half), width];
const eyes = (x: number, y: number, size = 4): Shape[] => [
  pair(INK, oval(x, y, size)),
  ["#fff", oval(x + 1, y - 1.5, 1.5) + oval(1 - x, y - 1.5, 1.5)],
];
const eye = (x: number, y: number): Shape[] => [
  [INK, oval(x, y, 4.5)],
  ["#fff", oval(x + 1, y - 1.5, 1.5)],
];

export const PORTRAITS = {
  elephant: [
    ground("#ffc9a8"),
    pair("#4f5c75", "M0,60 22,62 31,100 0,100"),
    pair("#71809b", "M14,30C32,12 50,30 46,50C43,64 34,76 22,66Z"),
    pair("#e0a3ad", "M22,36C33,25 42,36 39,48Q36,60 26,62"),
    pair(CREAM, "M9,66 18,62Q19,74 25,80Q12,80 9,66"),
    pair("#a9b6ca", "M0,21C16,14 26,28 25,44Q25,62 9,68L0,68"),
    ["#a9b6ca", "M-10,62Q-10,96 6,96Q20,96 20,86Q17,82 13,85Q7,88 7,80L10,62Z"],
    lines("#71809b", "M0,63 5,62M0,71 4,70"),
    pair("#c8102e", "M0,19Q10,17 17,22Q12,32 0,38"),
    pair("#ffd05a", "M0,23 4,28 0,33"),
    ...eyes(13, 47),
  ],
  tiger: [
    ground("#1f8f9c"),
    pair("#e07714", oval(25, 27, 11), "M0,70 24,70 32,100 0,100"),
    pair(INK, oval(25, 28, 6)),
    pair(CREAM, "M0,40 32,44 41,62 35,63 36,72Q18,86 0,86"),
    pair("#f7941e", "M0,22Q34,22 35,58Q28,68 16,62Q10,58 0,62"),
    pair(CREAM, "M8,50Q8,39 22,42Q22,52 8,50"),
    pair(
      INK,
      "M0,25 13,27 0,31M0,34 9,35 0,39M33,44 23,50 35,51M35,56 22,59 31,64M0,59 8,59Q6,66 0,68",
    ),
    lines(INK, "M0,67Q2,77 12,72"),
    ...eyes(14, 48, 4.5),
  ],
  rabbit: [
    ground("#d9568a"),
    pair("#ead9d2", "M0,76 18,76 26,100 0,100"),
    pair("#fff", "M3,46C0,20 10,4 19,7C28,12 24,32 17,47Q27,55 28,68Q27,86 0,86L0,44"),
    pair("#f8b4c4", "M10,42Q8,20 17,14Q21,26 10,42", oval(19, 71, 5, 4)),
    pair("#d9568a", "M0,66 5,66Q4,71 0,72"),
    lines(INK, "M0,72Q2,79 8,76"),
    ...eyes(12, 61),
  ],
  peacock: [
    ground("#fbe9a6"),
    ["#17a07a", oval(0, 58, 36)],
    pair("#17a07a", oval(14, 22, 13), oval(32, 40, 13), oval(33, 65, 13)),
    pair("#ffd05a", oval(15, 20, 7), oval(34, 39, 7), oval(35, 65, 7)),
    pair("#173c9a", oval(15, 20, 4), oval(34, 39, 4), oval(35, 65, 4)),
    ["#a5e8b8", oval(0, 58, 27)],
    ["#1743b8", "M-1,44 -10,35M0,44 -2,32M1,44 6,33", 2.5],
    ["#1743b8", "M-24,100Q-22,86 -10,78Q-5,72 -12,62C-20,40 14,34 15,56Q15,62 9,66Q22,86 21,100Z"],
    ["#f08a12", "M13,51 26,60 11,62Z"],
    ["#fff", oval(2, 54, 6)],
    [INK, oval(3, 54, 3.5)],
  ],
  deer: [
    ground("#bfe3a0"),
    lines("#5c3a1e", "M8,38Q24,26 20,9M17,28Q28,27 32,18M20,21 11,13", 4.5),
    pair("#a8622c", "M16,44Q30,32 44,39Q38,56 18,54M0,70 14,70 21,100 0,100"),
    pair("#f6cdb0", "M22,47Q30,39 38,42Q33,51 22,49"),
    pair("#cf8644", "M0,33Q22,33 22,54Q21,66 12,76L0,80"),
    pair(CREAM, "M0,65Q12,66 12,76Q10,86 0,86", oval(6, 42, 2)),
    [INK, oval(0, 73, 6, 4.5)],
    ...eyes(11, 56),
  ],
  dolphin: [
    ground("#1f6fc4"),
    ["#93adc2", "M-20,34Q-30,24 -39,28Q-34,36 -33,50Z"],
    ["#c3d4e0", "M-42,92C-44,46 -22,20 10,20C34,20 42,40 36,53Q41,58 35,65Q24,76 8,80L0,100Z"],
    ["#f2f8fb", "M38,57Q22,66 6,58Q-18,68 -22,100L2,100Q4,84 16,77Q32,71 38,57"],
    ["#93adc2", "M-19,62Q-26,76 -18,84Q-6,78 -8,64Z"],
    [INK, "M36,57Q20,66 7,56", 2],
    ["#7cc4f5", "M-50,84Q-38,78 -25,86T0,88T25,86T50,84V100H-50"],
    ["#f2f8fb", "M8,25Q22,23 29,33Q20,27 8,25", 2],
    ...eye(12, 45),
  ],
  bear: [
    ground("#f0763c"),
    pair("#2f2a30", oval(26, 26, 10)),
    pair("#2f2a30", "M0,20Q30,20 34,50Q35,64 25,72Q38,82 40,100L0,100"),
    pair("#ffd05a", "M0,87Q12,87 20,78L25,84Q16,96 0,96"),
    pair("#b99576", oval(27, 25, 5), "M0,52Q3,36 14,37Q22,39 21,47Q20,55 10,58L0,58"),
    pair("#efcda0", "M0,46Q7,46 10,53Q18,58 17,66Q14,77 0,77"),
    pair(INK, "M0,55Q9,55 8,59Q6,64 0,65"),
    lines(INK, "M0,64Q1,72 9,68"),
    ...eyes(13, 45, 4.5),
  ],
  parrot: [
    ground("#7650c8"),
    ["#7fdc5a", "M-36,100C-34,70 -34,16 0,16Q20,16 24,36L18,66Q26,82 20,100Z"],
    ["#2fa650", "M-38,100Q-40,70 -20,72Q-2,78 -6,100Z"],
    ["#f78fb0", "M-28,54Q-14,70 2,69L18,70 18,64Q-10,68 -27,47Z"],
    ["#b3141f", "M13,50 30,52Q28,64 17,63Z"],
    ["#ff4b3a", "M19,32C38,28 46,50 33,67Q32,52 12,52Q12,40 19,32"],
    [CREAM, oval(0, 38, 8)],
    ...eye(1, 38),
  ],
} satisfies Record<string, Shape[]>;
