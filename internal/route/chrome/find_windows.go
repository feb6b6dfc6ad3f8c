package chrome

import (
	"cmp"
	"os"

	"golang.org/x/sys/windows"
)

var knownFolders = map[string]*windows.KNOWNFOLDERID{
	"ProgramFiles":      windows.FOLDERID_ProgramFiles,
	"ProgramFiles(x86)": windows.FOLDERID_ProgramFilesX86,
	"LocalAppData":      windows.FOLDERID_LocalAppData,
}

// systemFolder asks Windows for a folder whose variable is not set. An MCP client passes on only a few variables.
func systemFolder(variable string) string {
	known, _ := windows.KnownFolderPath(knownFolders[variable], windows.KF_FLAG_DONT_VERIFY) // empty on a failure
	return cmp.Or(os.Getenv(variable), known)
}
