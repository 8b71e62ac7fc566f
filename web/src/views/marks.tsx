import type { CSSProperties, KeyboardEvent, ReactElement, ReactNode, SVGProps } from 'react';
import { ADVANCE } from './geometry.ts';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `lit` is what the step writes or uses, in its phase's colour; `marked` is hatched, like its words in the narration. */
export type Look = 'plain' | 'lit' | 'marked' | 'empty' | 'solid';

/** Where a mark comes from, and when within the step's motion (0 to 1). diagram.css does the rest. */
export interface Entrance {
  kind: 'slide' | 'leap' | 'appear';
  dx?: number;
  dy?: number;
  at?: number;
}

export function entering(entrance: Entrance | undefined | false): SVGProps<SVGGElement> {
  if (!entrance) return {};
  const { kind, dx = 0, dy = 0, at = 0 } = entrance;
  return { className: kind, style: { '--dx': `${dx}px`, '--dy': `${dy}px`, '--at': at } as CSSProperties };
}

/** Makes a group act as a button, which SVG lacks. */
export function pressable(label: string, onPress: () => void): SVGProps<SVGGElement> {
  return {
    role: 'button',
    tabIndex: 0,
    'aria-label': label,
    onClick: onPress,
    onKeyDown: (event: KeyboardEvent) => event.key === 'Enter' && onPress(),
  };
}

/** The largest size, up to `most`, at which monospaced text fits. */
export function fitted(characters: number, width: number, most: number): number {
  return Math.min(most, (width - 6) / (Math.max(characters, 1) * ADVANCE));
}

const SMALLEST_TEXT = 6.5;

interface TileProps extends Box {
  text?: string;
  /** A smaller second line. */
  detail?: string;
  look?: Look;
  size?: number;
  isWords?: boolean;
  entrance?: Entrance | false;
}

export function Tile({
  x,
  y,
  width,
  height,
  text = '',
  detail,
  look = 'plain',
  size = 18,
  isWords,
  entrance,
}: TileProps): ReactElement {
  const fontSize = fitted(
    text.length * (isWords ? 0.9 : 1),
    width,
    Math.min(size, height * (detail ? 0.42 : 0.62)),
  );
  const isLegible = fontSize >= SMALLEST_TEXT;
  return (
    <g {...entering(entrance)} data-look={look}>
      <rect
        className="tile"
        x={x}
        y={y}
        width={width}
        height={height}
        rx={Math.min(6, width / 5, height / 4)}
      />
      {text && isLegible && (
        <text
          className={isWords ? 'value words' : 'value'}
          x={x + width / 2}
          y={y + height * (detail ? 0.33 : 0.5)}
          fontSize={fontSize}
        >
          {text}
        </text>
      )}
      {detail && isLegible && (
        <text
          className="value detail"
          x={x + width / 2}
          y={y + height * 0.73}
          fontSize={fitted(detail.length, width, Math.min(size * 0.8, height * 0.32))}
        >
          {detail}
        </text>
      )}
    </g>
  );
}

interface WireProps {
  d: string;
  look?: 'plain' | 'lit' | 'marked';
  /** When the signal runs along it, within the step's motion. */
  at?: number;
  width?: number;
  /** The point and the direction, in degrees from rightwards, of an arrowhead. */
  head?: [x: number, y: number, angle: number];
}

export function Wire({ d, look = 'plain', at, width, head }: WireProps): ReactElement {
  const flows = at !== undefined && look !== 'plain';
  return (
    <g data-look={look} style={flows ? ({ '--at': at } as CSSProperties) : undefined}>
      <path
        className={flows ? 'wire flow' : 'wire'}
        d={d}
        pathLength={flows ? 1 : undefined}
        style={width ? { strokeWidth: width } : undefined}
      />
      {head && (
        <path
          className="head"
          d="M1 0l-9 -5v10z"
          transform={`translate(${head[0]} ${head[1]}) rotate(${head[2]})`}
        />
      )}
    </g>
  );
}

interface LabelProps {
  x: number;
  y: number;
  anchor?: 'start' | 'middle' | 'end';
  size?: number;
  voice?: 'note' | 'name' | 'number' | 'lit' | 'marked';
  children: ReactNode;
}

export function Label({
  x,
  y,
  anchor = 'start',
  size = 13,
  voice = 'note',
  children,
}: LabelProps): ReactElement {
  return (
    <text className={`label ${voice}`} x={x} y={y} textAnchor={anchor} fontSize={size}>
      {children}
    </text>
  );
}

/** Levels in percent as one path, the first on the right. Negative ones hang below the middle. */
export function Skyline({
  levels,
  isSigned,
  look = 'plain',
  x,
  y,
  width,
  height,
}: Box & { levels: number[]; isSigned: boolean; look?: Look }): ReactElement {
  const [base, reach] = isSigned ? [y + height / 2, height / 2] : [y + height, height];
  const each = width / levels.length;
  const thickness = (each * (each > 2 ? 0.75 : 1)).toFixed(2);
  const bar = (level: number, index: number): string =>
    level === 0
      ? ''
      : `M${(x + width - (index + 1) * each).toFixed(1)} ${base}h${thickness}v${((-level * reach) / 100).toFixed(1)}h-${thickness}z`;
  return (
    <g data-look={look}>
      <path className="axis" d={`M${x} ${base}h${width}`} />
      <path className="skyline" d={levels.map(bar).join('')} />
    </g>
  );
}
