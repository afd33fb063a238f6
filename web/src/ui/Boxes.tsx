/** Still pictures of stacked boxes, seen from above the south-east. */

type Triple = readonly [number, number, number];

/** x runs east, y up and z south, as in the scenes. */
export interface Box {
  at: Triple;
  size: Triple;
  colour: string;
}

function project([x, y, z]: Triple): [number, number] {
  return [(x - z) * 0.866, (x + z) * 0.42 - y];
}

/** The top, south and east faces, each with the shade laid over it. */
function faces({ at: [x, y, z], size: [w, h, d] }: Box): { corners: Triple[]; shade: string }[] {
  const [east, top, south] = [x + w, y + h, z + d];
  // prettier-ignore
  return [
    { shade: "#ffffff38", corners: [[x, top, z], [east, top, z], [east, top, south], [x, top, south]] },
    { shade: "#00000000", corners: [[x, y, south], [east, y, south], [east, top, south], [x, top, south]] },
    { shade: "#2a100038", corners: [[east, y, z], [east, y, south], [east, top, south], [east, top, z]] },
  ];
}

/** Boxes must lie in layers, as the blocks of both games do: then bottom-up and back-to-front is the painter's order. */
export function Boxes({ boxes }: { boxes: Box[] }) {
  const ordered = [...boxes].sort((a, b) => a.at[1] - b.at[1] || a.at[0] + a.at[2] - b.at[0] - b.at[2]);
  const points = boxes.flatMap((box) => faces(box).flatMap((face) => face.corners.map(project)));
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - 0.1, Math.min(...ys) - 0.1];
  const viewBox = `${left} ${top} ${Math.max(...xs) + 0.1 - left} ${Math.max(...ys) + 0.1 - top}`;
  return (
    <svg class="boxes" viewBox={viewBox} aria-hidden="true">
      {ordered.flatMap((box) =>
        faces(box).map(({ corners, shade }) => {
          const outline = corners.map(project).join(" ");
          return (
            <>
              <polygon points={outline} fill={box.colour} />
              <polygon points={outline} fill={shade} stroke="#3b200e66" stroke-width="0.035" stroke-linejoin="round" />
            </>
          );
        }),
      )}
    </svg>
  );
}
