/** Whether two segments, each [x0, y0, x1, y1], cross. */
export function cross(one, other) {
  const side = ([ax, ay, bx, by], x, y) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  const splits = (line, [ax, ay, bx, by]) => side(line, ax, ay) !== side(line, bx, by);
  return splits(one, other) && splits(other, one);
}
