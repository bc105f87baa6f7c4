/** Whether some font has kanji. Where none does, they all come out as one box, or a narrow one. */
export function hasKanji() {
  const size = 24;
  const context = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true });
  if (!context) return true;
  context.font = `${size}px serif`;
  const [pawn, dragon] = [..."歩龍"].map((kanji) => {
    context.clearRect(0, 0, size, size);
    context.fillText(kanji, 0, size - 4);
    return context.getImageData(0, 0, size, size).data.join();
  });
  return pawn !== dragon && Math.abs(context.measureText("歩").width - size) < 1;
}
