// Every sound, made from oscillators and filtered noise.

/** @import { SoundKind } from "./types.js" */
/**
 * @typedef {{wave: OscillatorType | "noise", hz: number, toHz?: number, seconds: number, gain: number,
 *   swell?: number, delay?: number}} Voice It swells for a share of its time, and then dies away.
 * @typedef {SoundKind | "peril" | "victory" | "defeat"} Cue
 */

/**
 * Struck steel rings at overtones that are no multiples of each other.
 * @type {(hz: number, seconds: number, gain: number) => Voice[]}
 */
const ringing = (hz, seconds, gain) =>
  [1, 1.59, 2.76, 4.07].map((ratio) => ({
    wave: "sine",
    hz: hz * ratio,
    seconds: seconds / Math.sqrt(ratio),
    gain: gain / ratio,
  }));

/** @type {(notes: number[]) => Voice[]} */
const tune = (notes) =>
  notes.map((hz, beat) => ({ wave: "triangle", hz, seconds: 0.9, gain: 0.2, delay: 0.14 * beat }));

/** @type {Record<Cue, Voice[]>} */
const VOICES = {
  tell: [
    { wave: "noise", hz: 2400, toHz: 5200, seconds: 0.2, gain: 0.16, swell: 0.6 },
    { wave: "triangle", hz: 330, toHz: 440, seconds: 0.16, gain: 0.1, swell: 0.3 },
  ],
  peril: [
    { wave: "sawtooth", hz: 147, seconds: 0.32, gain: 0.14 },
    { wave: "sawtooth", hz: 208, seconds: 0.32, gain: 0.11 },
  ],
  stroke: [{ wave: "noise", hz: 500, toHz: 1700, seconds: 0.22, gain: 0.5, swell: 0.55 }],
  hit: [
    { wave: "sine", hz: 150, toHz: 45, seconds: 0.22, gain: 0.8 },
    { wave: "noise", hz: 1500, toHz: 350, seconds: 0.15, gain: 0.8 },
  ],
  block: [...ringing(520, 0.24, 0.22), { wave: "noise", hz: 2200, seconds: 0.06, gain: 0.6 }],
  parry: [...ringing(1180, 1, 0.3), { wave: "noise", hz: 5200, seconds: 0.08, gain: 0.7 }],
  dodge: [{ wave: "noise", hz: 900, toHz: 300, seconds: 0.2, gain: 0.3, swell: 0.3 }],
  cast: [
    { wave: "sine", hz: 260, toHz: 780, seconds: 0.4, gain: 0.2, swell: 0.5 },
    { wave: "triangle", hz: 392, toHz: 1170, seconds: 0.4, gain: 0.08, swell: 0.5 },
  ],
  stagger: [{ wave: "triangle", hz: 190, toHz: 70, seconds: 0.35, gain: 0.4, delay: 0.04 }],
  death: [
    { wave: "sine", hz: 90, toHz: 30, seconds: 1, gain: 0.8 },
    { wave: "noise", hz: 320, toHz: 90, seconds: 0.35, gain: 0.7, delay: 0.45 },
  ],
  victory: tune([392, 494, 587, 784]),
  defeat: tune([294, 262, 220, 147]),
};

class Mixer {
  audio = new AudioContext();
  out = new DynamicsCompressorNode(this.audio);
  noise = new AudioBuffer({ length: this.audio.sampleRate, sampleRate: this.audio.sampleRate });

  constructor() {
    this.out.connect(this.audio.destination);
    this.noise.copyToChannel(
      new Float32Array(this.noise.length).map(() => 2 * Math.random() - 1),
      0,
    );
  }

  /**
   * @param {Voice} voice
   * @param {AudioNode} into
   * @param {number} pitch
   */
  sing({ wave, hz, toHz = hz, seconds, gain, swell = 0.01, delay = 0 }, into, pitch) {
    const { audio } = this;
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + seconds];
    const tone =
      wave === "noise"
        ? new BiquadFilterNode(audio, { type: "bandpass" })
        : new OscillatorNode(audio, { type: wave });
    const source =
      tone instanceof OscillatorNode ? tone : new AudioBufferSourceNode(audio, { buffer: this.noise });
    const loudness = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(hz * pitch, start).exponentialRampToValueAtTime(toHz * pitch, end);
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + swell * seconds);
    loudness.gain.exponentialRampToValueAtTime(0.001, end);
    if (source !== tone) source.connect(tone);
    tone.connect(loudness).connect(into);
    source.start(start);
    source.stop(end);
  }
}

export class Speaker {
  /** @type {Mixer | undefined} */
  #mixer;

  /**
   * @param {Cue} cue
   * @param {number} gain
   * @param {number} pan From -1, on the left, to 1.
   */
  play(cue, gain = 1, pan = 0) {
    // A browser lets no page make a sound before it has been touched.
    if (navigator.userActivation?.hasBeenActive === false || !("AudioContext" in window)) return;
    this.#mixer ??= new Mixer();
    const { audio, out } = this.#mixer;
    if (audio.state === "suspended") void audio.resume();
    const into = new GainNode(audio, { gain: 0.6 * gain });
    into.connect(new StereoPannerNode(audio, { pan })).connect(out);
    const pitch = 0.96 + 0.08 * Math.random();
    for (const voice of VOICES[cue]) this.#mixer.sing(voice, into, pitch);
  }
}
