import { settings } from "../settings";

/** Each is notes in hertz, one after another. */
const TUNES = {
  played: [330],
  took: [220],
  first_heart: [660, 494],
  queen: [196, 185, 147],
  won: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.09;

let audio: AudioContext | undefined;

export function sound(name: keyof typeof TUNES): void {
  const { sound: isOn, speed } = settings.value;
  const isFlurry = speed === "instant" && (name === "played" || name === "took");
  const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
  if (!isOn || isFlurry || !isAllowed || document.hidden || !window.AudioContext) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [place, hertz] of TUNES[name].entries()) {
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + place * NOTE_SECONDS;
    note.type = "triangle";
    note.frequency.value = hertz;
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 1.5 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 1.5 * NOTE_SECONDS);
  }
}
