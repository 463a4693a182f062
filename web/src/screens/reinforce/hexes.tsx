// A sector's hex map. Every other row is set half a hex to the right, as in the command.

import { useState } from "preact/hooks";
import type { SectorView } from "../../engine";

const ACROSS = 28;
const DOWN = 24;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Hexes({ sector, choose }: { sector: SectorView; choose: (place: string) => void }) {
  const { name, columns, rows, marks } = sector;
  // The map is one stop for the Tab key, and the arrows move within it.
  const [cursor, setCursor] = useState(0);
  const width = ACROSS * (columns.length + 0.5) + 4;
  const hexes = Array.from({ length: rows * columns.length }, (_, number) => {
    const [column, row] = [number % columns.length, Math.floor(number / columns.length)];
    const hex = `${columns[column]}${row + 1}`;
    const mark = marks.find((one) => one.column === column && one.row === row);
    const press = (event: KeyboardEvent & { currentTarget: SVGGElement }) => {
      const [across, down] = ARROWS[event.key] ?? [0, 0];
      const next = event.currentTarget.parentElement?.children[number + across + down * columns.length];
      if (event.key === "Enter" || event.key === " ") choose(`${name} ${hex}`);
      else if (event.key in ARROWS && next instanceof SVGElement) next.focus();
      else return;
      event.preventDefault();
    };
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button
      <g
        key={hex}
        role="button"
        tabindex={number === cursor ? 0 : -1}
        aria-label={mark ? `${hex} ${mark.code}: ${mark.meaning}` : hex}
        class={mark ? `marked ${mark.tone}` : ""}
        transform={`translate(${ACROSS * (column + 0.5 + (row % 2) / 2) + 2} ${DOWN * row + 18})`}
        onClick={() => choose(`${name} ${hex}`)}
        onFocus={() => setCursor(number)}
        onKeyDown={press}
      >
        <path d="M0-16l14 8v16l-14 8l-14-8v-16z" />
        <text class="place" y={mark ? -5 : 2}>
          {`${hex} `}
        </text>
        {mark && <text y="7">{mark.code}</text>}
      </g>
    );
  });
  return (
    <div class="sector">
      <svg
        viewBox={`0 0 ${width} ${DOWN * rows + 12}`}
        style={{ minWidth: `${0.8 * width}px`, maxWidth: `${1.8 * width}px` }}
        aria-label={`Sector ${name}`}
      >
        {hexes}
      </svg>
    </div>
  );
}
