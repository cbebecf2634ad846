// Package bench times the core beside plain Go that does the same work. Each
// figure is per entity or event unless its benchmark says otherwise. For the
// ratios, run
//
//	go run ./internal/ratios
package bench
