export type Scenario = { name: string; link: string } & (
  | { kind: 'edit'; key: string; values: string[]; mostFrames?: number }
  | { kind: 'seek'; mostFrames?: number }
  | { kind: 'memory'; mostMegabytes: number }
  | { kind: 'playback'; speed: number }
);

const KYBER = 'multiply?preset=kyber768&method=packed';
const SWEEP = 'multiply?preset=saber&method=mac';
const DECAPS = 'scheme?name=saber&op=decaps';
const LADDER = 'rns?preset=ladder512&level=channels';

function seekAndPlay(name: string, link: string): Scenario[] {
  return [
    { name: `${name} seek`, link, kind: 'seek' },
    { name: `${name} playback 10x`, link, kind: 'playback', speed: 10 },
  ];
}

export const SCENARIOS: Scenario[] = [
  { name: 'kyber768 edit', link: KYBER, kind: 'edit', key: 'q', values: ['7681', '12289', '769', '3329'] },
  { name: 'kyber768 seek', link: KYBER, kind: 'seek' },
  { name: 'kyber768 playback 1x', link: KYBER, kind: 'playback', speed: 1 },
  { name: 'kyber768 playback 10x', link: KYBER, kind: 'playback', speed: 10 },
  { name: 'kyber768 playback 50x', link: KYBER, kind: 'playback', speed: 50 },
  {
    name: 'compare matrix',
    link: 'compare?preset=kyber768&shape=matrix&figure=ranking',
    kind: 'edit',
    key: 'q',
    values: ['7681', '3329'],
    mostFrames: 15,
  },
  ...seekAndPlay('sweep', SWEEP),
  ...seekAndPlay('decaps', DECAPS),
  { name: 'ladder512 seek', link: LADDER, kind: 'seek', mostFrames: 6 },
  { name: 'ladder512 memory', link: LADDER, kind: 'memory', mostMegabytes: 200 },
];
