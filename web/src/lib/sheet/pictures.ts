const SIDE = 512;

/** The middle square of a picture, as a small JPEG. Rejects when the browser cannot read the file as a picture. */
export async function scaledDown(file: Blob): Promise<Blob> {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  const crop = Math.min(width, height);
  const side = Math.min(crop, SIDE);
  const canvas = new OffscreenCanvas(side, side);
  const brush = canvas.getContext('2d');
  if (!brush) throw new Error('This browser cannot draw.');
  // JPEG would turn what is transparent black.
  brush.fillStyle = 'white';
  brush.fillRect(0, 0, side, side);
  brush.imageSmoothingQuality = 'high';
  brush.drawImage(picture, (width - crop) / 2, (height - crop) / 2, crop, crop, 0, 0, side, side);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
