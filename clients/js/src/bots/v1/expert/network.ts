import { at } from "../../../rules/cards.js";

const LARGEST_ACTIVATION = 2047;
const WORD_BITS = 16;

interface Layer {
  /** A row for each input. */
  readonly weights: Int8Array;
  readonly biases: Int32Array;
  readonly shift: number;
}

/** In whole numbers, so that every browser and the server agree on every score. */
export interface Network {
  readonly trunk: readonly Layer[];
  readonly context: Layer;
  readonly card: Layer;
  readonly head: Layer;
  readonly score: Layer;
}

/** Each layer is three uint32 (inputs, outputs, shift), int8 weights and int32 biases. */
export function readNetwork(buffer: ArrayBuffer): Network {
  const data = new DataView(buffer);
  const layers: Layer[] = [];
  for (let start = 0; start < buffer.byteLength; ) {
    const header = (place: number): number => data.getUint32(start + 4 * place, true);
    const [inputs, outputs, shift] = [header(0), header(1), header(2)];
    const weights = new Int8Array(buffer, start + 12, inputs * outputs);
    start += 12 + weights.length;
    const biases = new Int32Array(outputs).map((_, unit) => data.getInt32(start + 4 * unit, true));
    start += biases.byteLength;
    layers.push({ weights, biases, shift });
  }
  const last = layers.splice(-4);
  const [context, card, head, score] = [at(last, 0), at(last, 1), at(last, 2), at(last, 3)];
  return { trunk: layers, context, card, head, score };
}

export function scoreCards(network: Network, position: number[], cards: number[][]): number[] {
  const { trunk, context, card, head, score } = network;
  const summary = trunk.reduce(
    (inputs, layer) => activate(layer, sums(layer, inputs)),
    bits(position),
  );
  const shared = sums(context, summary);
  return cards.map((words) => {
    const joined = sums(card, bits(words));
    for (let unit = 0; unit < joined.length; unit++) {
      joined[unit] = ((joined[unit] as number) << card.shift) + (shared[unit] as number);
    }
    return at(sums(score, activate(head, sums(head, activate(context, joined)))), 0);
  });
}

function bits(words: number[]): Int32Array {
  const inputs = new Int32Array(words.length * WORD_BITS);
  for (let place = 0; place < inputs.length; place++) {
    inputs[place] = ((words[place >> 4] as number) >> (place & 15)) & 1;
  }
  return inputs;
}

function sums({ weights, biases }: Layer, inputs: Int32Array): Int32Array {
  const totals = biases.slice();
  const width = totals.length;
  for (let row = 0; row < inputs.length; row++) {
    const input = inputs[row] as number;
    if (!input) continue;
    for (let unit = 0, place = row * width; unit < width; unit++, place++) {
      totals[unit] = (totals[unit] as number) + Math.imul(input, weights[place] as number);
    }
  }
  return totals;
}

function activate({ shift }: Layer, totals: Int32Array): Int32Array {
  for (let unit = 0; unit < totals.length; unit++) {
    totals[unit] = Math.min(LARGEST_ACTIVATION, Math.max(0, (totals[unit] as number) >> shift));
  }
  return totals;
}
