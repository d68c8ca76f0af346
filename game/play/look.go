package play

import "downhill/core/palette"

var (
	night  = palette.Hex(0x10142b)
	slate  = palette.Hex(0x323a63)
	paper  = palette.Hex(0xfdf6e7)
	muted  = palette.Hex(0xb4badb)
	amber  = palette.Hex(0xffc247)
	ember  = palette.Hex(0xff6b2c) // the player
	ice    = palette.Hex(0xd7f3ff) // par's ghost
	orchid = palette.Hex(0xf08bff) // a rival's
	coral  = palette.Hex(0xff8f7d)
	azure  = palette.Hex(0x7cc4ff)
)

// weather is the sky from its top to its bottom, and the fog from its shade to its light.
type weather struct {
	sky [3]palette.Colour
	fog [2]palette.Colour
}

var (
	moonlight = weather{[3]palette.Colour{palette.Hex(0x0b0f26), palette.Hex(0x1d2450), palette.Hex(0x232a58)}, [2]palette.Colour{palette.Hex(0x262c55), palette.Hex(0x6a6f9f)}}
	sunrise   = weather{[3]palette.Colour{palette.Hex(0x2b3f7e), palette.Hex(0xb9779a), palette.Hex(0xffc58f)}, [2]palette.Colour{palette.Hex(0xb58aa8), palette.Hex(0xffe9d6)}}
)

// weatherAt is that of a share of the way from night to morning.
func weatherAt(dawn float64) (w weather) {
	for i := range w.sky {
		w.sky[i] = moonlight.sky[i].Mix(sunrise.sky[i], dawn)
	}
	for i := range w.fog {
		w.fog[i] = moonlight.fog[i].Mix(sunrise.fog[i], dawn)
	}
	return w
}

// countries colour the chapters' land, in turn. Every ramp rises steadily in lightness.
var countries = [...][7]uint32{ // the cut sides, and then from the lowest ground to the highest
	{0x6b5646, 0x1c7a6b, 0x36a06a, 0x74bf66, 0xb5d672, 0xe5e496, 0xfdf5d0}, // meadow
	{0x6e4538, 0x1f6f8b, 0x4a9a9a, 0xc99a6b, 0xe3ab72, 0xf2cb90, 0xfdeed0}, // canyon
	{0x4c5560, 0x12679e, 0x1fa3bd, 0x58cbb0, 0xa3dc94, 0xdeeba2, 0xf6f7dc}, // lakes
	{0x7d6048, 0x2a7f86, 0x63a894, 0xbdbb8a, 0xe6cb92, 0xf5e0b4, 0xfff8e8}, // dunes
	{0x4f4660, 0x7a2f80, 0xb04a8f, 0xdc7590, 0xf2a58f, 0xf9d0a6, 0xfdf0de}, // heather
	{0x4a5468, 0x17606b, 0x2f8a83, 0x6aabad, 0xa2c6d8, 0xd3e3f2, 0xffffff}, // snow
}

// shadesOnMap picks the colour that stands for each country.
var shadesOnMap = [len(countries)]int{2, 3, 2, 3, 2, 2}

func themeOf(country int) palette.Theme {
	theme := palette.Theme{Wall: palette.Hex(countries[country][0])}
	for i := range theme.Ramp {
		theme.Ramp[i] = palette.Hex(countries[country][i+1])
	}
	return theme
}

// clamp avoids min and max, which are calls in WebAssembly.
func clamp(x, least, most float64) float64 {
	if x < least {
		return least
	} else if x > most {
		return most
	}
	return x
}

// eased rises smoothly from 0 to 1 as x does.
func eased(x float64) float64 {
	x = clamp(x, 0, 1)
	return x * x * (3 - 2*x)
}

func between(from, to, share float64) float64 { return from + share*(to-from) }

// scatter is a fixed number from 0 to 1 for each pair of whole numbers.
func scatter(i, j int) float64 {
	hash := uint32(i+1)*0x9e3779b1 ^ uint32(j+1)*0x85ebca77
	hash = (hash ^ hash>>15) * 0x2c1b3c6d
	hash = (hash ^ hash>>12) * 0x297a2d39
	return float64(hash>>16) / 0xffff
}
