import { base64urlnopad } from '@scure/base';
import { type Format, MOST_BYTES, read, tooLarge, Unreadable, written } from './format.ts';

/** For a link or a code. zlib's checksum tells if it has been cut or changed. */
export async function packed<T>(format: Format<T>, contents: T): Promise<string> {
  const stream = new Blob([written(format, contents)]).stream().pipeThrough(new CompressionStream('deflate'));
  return base64urlnopad.encode(new Uint8Array(await new Response(stream).arrayBuffer()));
}

export async function unpacked<T>(format: Format<T>, code: string): Promise<T> {
  if (code.length > 2 * MOST_BYTES) throw tooLarge(format.noun);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    const bytes = new Uint8Array(base64urlnopad.decode(code.replace(/\s/g, '')));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
    for (let part = await reader.read(); !part.done && size <= MOST_BYTES; part = await reader.read()) {
      size += part.value.length;
      chunks.push(part.value);
    }
    await reader.cancel();
  } catch {
    throw new Unreadable(
      `This ${format.noun} has been cut off or changed on its way. Ask for it again, or for its file.`,
    );
  }
  if (size > MOST_BYTES) throw tooLarge(format.noun);
  return read(format, await new Blob(chunks).text());
}
