// The labels and the legend, as text over the picture.
import { type Matrix4, Vector3 } from "three";
import type { Label, Picture, Size } from "../protocol";

export function Words({
  picture,
  projection,
  size,
}: {
  picture: Picture;
  projection: Matrix4;
  size: Size;
}) {
  const { labels, legend, legendRows, letterSizes } = picture;

  function placed(label: Label) {
    const { x, y, z } = new Vector3(...label.at).applyMatrix4(projection);
    if (Math.max(Math.abs(x), Math.abs(y)) >= 1 || z > 1.01) return null;
    const [dx, dy] = label.offset ?? [0, 0];
    const translate = `${((x + 1) / 2) * size.width}px ${((1 - y) / 2) * size.height}px`;
    const leader = { width: `${Math.hypot(dx, dy)}px`, rotate: `${Math.atan2(dy, dx)}rad` };
    const words = { left: `${dx}px`, top: `${dy}px`, fontSize: `${letterSizes[label.style]}px` };
    return (
      <div class="label" style={{ translate, color: label.colour }}>
        {label.offset && <i style={leader} />}
        <span class={label.style} data-leftward={dx < 0} style={words}>
          {label.text}
          <small style={{ fontSize: `${letterSizes.detail}px` }}>{label.detail}</small>
        </span>
      </div>
    );
  }

  const rows = `repeat(${legendRows}, auto)`;
  return (
    <>
      {labels.map(placed)}
      {legend.length > 0 && (
        <ul id="legend" style={{ fontSize: `${letterSizes.legend}px`, gridTemplateRows: rows }}>
          {legend.map(({ colours, text }) => (
            <li key={text}>
              <i data-ramp={colours.length > 1} style={{ background: ramp(colours) }} />
              {text}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function ramp(colours: string[]) {
  return colours.length > 1 ? `linear-gradient(to right, ${colours.join()})` : colours[0];
}
