// Package sound plays WAV and Ogg Vorbis files from the world's asset library.
//
//   - Effects, which overlap: [Play], and the [Voice] that it returns.
//   - Looping music, which outlives scenes: [Music].
//   - The player's volume settings: [Of] and [Mixer.SetVolumes].
//
// With no audio device, and in tests, the same calls work and nothing is heard.
// Sound is not part of a world's state: a save does not hold it, and game logic
// should not depend on it.
package sound
