/** The pictures beside the things to print. */
import { Card } from "../../games/angles/Card";
import { BlockSketch } from "../../games/angles/Sketch";

export function KitPicture() {
  return (
    <>
      <Card card="ES" side="words" reading="corner" />
      <Card card="ES" side="picture" reading="corner" />
    </>
  );
}

export function SheetPicture() {
  return (
    <div class="paper-page">
      {["ES", "NE", "UW", "WN", "EU", "SW"].map((card) => (
        <span key={card}>
          <BlockSketch card={card} colour="#ddd" />
        </span>
      ))}
    </div>
  );
}

export function BlockPicture() {
  return <BlockSketch card="EN" />;
}
