package parse

import "strconv"

// A shade is how light a colour is, from 0 to white.
type shade int

const (
	white shade = 255
	// minContrast is the least difference in shade at which a person notices text.
	minContrast = 24
	// minPoints is the smallest type that a person can read.
	minPoints = 2.5
)

func shadeOf(red, green, blue uint) shade { return shade((30*red + 59*green + 11*blue) / 100) }

// hexShade reads RRGGBB or AARRGGBB.
func hexShade(hex string) (shade, bool) {
	rgb, err := strconv.ParseUint(hex, 16, 32)
	return shadeOf(uint(rgb>>16&0xFF), uint(rgb>>8&0xFF), uint(rgb&0xFF)), err == nil && len(hex) >= 6
}

func (s shade) distance(other shade) int { return int(max(s-other, other-s)) }

func (s shade) showsOn(paper shade) bool { return s.distance(paper) >= minContrast }
