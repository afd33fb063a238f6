/** A marker for each seat round the table, and arrows that show the direction of play. */
import { CircleGeometry, Group, Mesh, MeshBasicMaterial, Shape, ShapeGeometry, type Texture } from "three";
import { COLOURS, type PlayerColour } from "../../lib/looks";
import { painted } from "../../stage/room";

const RING = 2.9;

interface Person {
  name: string;
  colour: PlayerColour;
}

function paintPlate({ name, colour }: Person, active: boolean): Texture {
  return painted(128, 128, (pen) => {
    pen.fillStyle = active ? COLOURS[colour].ink : COLOURS[colour].fill;
    pen.fillRect(0, 0, 128, 128);
    pen.fillStyle = COLOURS[colour].fill;
    pen.arc(64, 64, 54, 0, 2 * Math.PI);
    pen.fill();
    Object.assign(pen, { font: '800 58px "Nunito Variable", sans-serif', textAlign: "center", textBaseline: "middle" });
    pen.fillStyle = "#33241a";
    const [letters, number] = [[...name], /\d{1,2}$/.exec(name)?.[0]];
    const words = name.split(" ").map((word) => [...word][0]?.toUpperCase());
    const short = (words.length > 1 ? words : letters).slice(0, 3).join("");
    pen.fillText(number ? `${letters[0]}${number}` : short, 64, 68, 104);
  });
}

export class SeatMarkers extends Group {
  private readonly plates: Mesh<CircleGeometry, MeshBasicMaterial>[] = [];
  private readonly arrows: Mesh[] = [];
  private drawn: string[] = [];

  /** Seat 0 sits at `azimuth`, and the others follow clockwise as seen from above. */
  constructor(seats: number, azimuth: number) {
    super();
    // With two players the direction of play means nothing, and the bar already shows both.
    this.visible = seats > 2;
    const head = new ShapeGeometry(new Shape().moveTo(-0.28, 0).lineTo(0.2, 0.3).lineTo(0.06, 0).lineTo(0.2, -0.3));
    const ink = new MeshBasicMaterial({ color: "#8a5628" });
    const put = <M extends Mesh>(mesh: M, seat: number): M => {
      const angle = azimuth - (2 * Math.PI * seat) / seats;
      mesh.position.setFromCylindricalCoords(RING, angle, 0.02);
      mesh.rotation.set(-Math.PI / 2, 0, angle);
      this.add(mesh);
      return mesh;
    };
    for (let seat = 0; seat < seats; seat++) {
      this.plates.push(put(new Mesh(new CircleGeometry(0.55, 32), new MeshBasicMaterial()), seat));
      this.arrows.push(put(new Mesh(head, ink), seat + 0.5));
    }
  }

  update(people: Person[], toMove: number | null, direction: number): void {
    const wanted = people.map(({ name, colour }, seat) => `${seat === toMove} ${colour} ${name}`);
    this.plates.forEach(({ material }, seat) => {
      const person = people[seat];
      if (!person || wanted[seat] === this.drawn[seat]) return;
      material.map?.dispose();
      material.map = paintPlate(person, seat === toMove);
    });
    this.drawn = wanted;
    for (const arrow of this.arrows) arrow.scale.x = direction;
  }

  /** Turns the lettering upright for a camera at `azimuth`. */
  face(azimuth: number): void {
    for (const plate of this.plates) plate.rotation.z = azimuth;
  }
}
