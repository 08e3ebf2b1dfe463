/**
 * Path data with its mirror image about x = 0. Points are written "x,y" and no other number is
 * followed by a comma. A half left open on the axis is filled whole, and is not stroked there.
 */
export const mirrored = (half: string): string =>
  half + half.replace(/-?[\d.]+(?=,)/g, (x) => `${-Number(x)}`);

export const oval = (x: number, y: number, rx: number, ry = rx): string =>
  `M${x},${y - ry}a${rx} ${ry} 0 0 1 0,${2 * ry}a${rx} ${ry} 0 0 1 0,${-2 * ry}`;
