// Both shrinkers reject when the browser cannot read the file as a picture.

const PORTRAIT_SIDE = 512;
const LONGEST_BACKDROP_SIDE = 2400;

export const unreadable = (file: File) =>
  `${file.name} is not a picture that this browser can read. Try a JPEG, PNG or WebP.`;

/** The middle square of a picture, as a small JPEG. */
export async function portraitFrom(file: Blob): Promise<Blob> {
  const picture = await createImageBitmap(file);
  const side = Math.min(picture.width, picture.height);
  return jpegOf(picture, side, side, PORTRAIT_SIDE);
}

/** The whole picture, as a JPEG that a phone loads quickly. */
export async function backdropFrom(file: Blob): Promise<Blob> {
  const picture = await createImageBitmap(file);
  return jpegOf(picture, picture.width, picture.height, LONGEST_BACKDROP_SIDE);
}

/** So much of the middle of a picture, with no side longer than `longest`. */
function jpegOf(picture: ImageBitmap, width: number, height: number, longest: number): Promise<Blob> {
  const scale = Math.min(longest / Math.max(width, height), 1);
  const canvas = new OffscreenCanvas(Math.round(width * scale) || 1, Math.round(height * scale) || 1);
  const brush = canvas.getContext('2d');
  if (!brush) throw new Error('This browser cannot draw.');
  // JPEG would turn what is transparent black.
  brush.fillStyle = 'white';
  brush.fillRect(0, 0, canvas.width, canvas.height);
  brush.imageSmoothingQuality = 'high';
  const [left, top] = [(picture.width - width) / 2, (picture.height - height) / 2];
  brush.drawImage(picture, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
