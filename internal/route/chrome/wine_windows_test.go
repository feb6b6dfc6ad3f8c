//go:build wine

package chrome

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call by which os.RemoveAll deletes, and says so in a way that Go does not fall back on.
//
//go:linkname deleteAsOldWindowsDoes internal/syscall/windows.TestDeleteatFallback
var deleteAsOldWindowsDoes bool

func init() { deleteAsOldWindowsDoes = true }
