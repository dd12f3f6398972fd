// The chart of population against generation.
import type { Plot } from "../protocol";

const x = (share: number) => 46 + share * 236;
const y = (share: number) => 108 - share * 96;

export function Chart({ name, plot, settled }: { name: string; plot: Plot; settled: string }) {
  const points = (of: Plot["curve"]) => of.map(([across, up]) => `${x(across)} ${y(up)}`);
  return (
    <svg class="Chart" viewBox="0 0 310 128" role="img" aria-label={name}>
      <path class="axes" d={`M${x(0)} ${y(1.05)}V${y(0)}H${x(1.05)}`} />
      <polyline points={points(plot.curve).join()} />
      {plot.lines.map(([stroke, line]) => (
        <polyline key={stroke} style={{ stroke }} points={points(line).join()} />
      ))}
      <path
        class="dots"
        d={points(plot.dots)
          .map((point) => `M${point}h.01`)
          .join("")}
      />
      {plot.x_ticks.map(([at, text]) => (
        <text key={at} x={x(at)} y={y(0) + 15} text-anchor="middle">
          {text}
        </text>
      ))}
      {plot.y_ticks.map(([at, text]) => (
        <text key={at} x={x(0) - 5} y={y(at) + 4} text-anchor="end">
          {text}
        </text>
      ))}
      {plot.settled_at !== null && (
        <g transform={`translate(${x(plot.settled_at)} 0)`}>
          <path class="settled" d={`M0 ${y(0)}V${y(1.05)}`} />
          <text x="-4" y={y(1) + 4} text-anchor="end">
            {settled}
          </text>
        </g>
      )}
    </svg>
  );
}
