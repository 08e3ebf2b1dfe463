import { settings } from "../settings";

/** Each is notes in hertz, one after another. */
const TUNES = {
  played: [330],
  took: [220],
  first_heart: [660, 494],
  queen: [196, 185, 147],
  call: [784, 1047, 784, 1047],
  won: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.09;

let audio: AudioContext | undefined;

/** A phone lets sound begin only at a touch, and a call comes long after the last one. */
export function wakeSoundOnTouch(): void {
  addEventListener("click", () => settings.value.sound && speaker());
}

function speaker(): AudioContext | undefined {
  if (window.AudioContext) audio ??= new AudioContext();
  if (audio?.state !== "running") audio?.resume().catch(() => {});
  return audio;
}

export function sound(name: keyof typeof TUNES): void {
  const { sound: isOn, speed } = settings.value;
  const isFlurry = speed === "instant" && (name === "played" || name === "took");
  const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
  const isWanted = isOn && !isFlurry && (name === "call" || !document.hidden);
  const audio = isWanted && isAllowed && speaker();
  if (!audio) return;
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
