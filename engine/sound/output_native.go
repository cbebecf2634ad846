//go:build !ebitenginevmguest

package sound

// guest reports whether the game was built to run under Ebitengine's exp/vmhost.
const guest = false
