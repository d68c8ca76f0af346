// Package fused has the fault that TestArm64FusesNothing looks for.
package fused

// MulAdd is rounded once on arm64, and twice elsewhere.
func MulAdd(a, b, c float64) float64 { return a*b + c }
