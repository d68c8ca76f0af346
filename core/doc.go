// Package core is a guide to Downhill's library, which lies in the packages below it. They are pure
// Go, draw nothing, and give the same bits on every machine.
//
//   - [downhill/core/descent] minimises a typed cost, with exact gradients, and says how the run ended.
//   - [downhill/core/optimizer] holds the update rules and schedules, and reads your own.
//   - [downhill/core/table] reads data files, and [downhill/core/fit] learns models from them.
//   - [downhill/core/basin] finds which minimum each start reaches.
//   - [downhill/core/scene] reads the one document, and [downhill/core/lab] runs it and lays out its figures.
//   - [downhill/core/api] is the JavaScript API, as JSON in and results out.
//
// Errors and messages are whole sentences, fit to be shown to a student. No value is safe for
// concurrent use, but separate values can be used at once.
package core
