// Package race lets tests scale down under the race detector.
package race
