package main

import (
	"context"
	"errors"
	"io"
	"os"
)

// openInput opens a file that the person named.
func openInput(path string) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return nil, usageError("%s", tr("нет файла %s", "there is no file %s", path))
	case err == nil && info.IsDir():
		return nil, usageError("%s", tr("%s — папка, а нужен файл", "%s is a directory, not a file", path))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, exitWith(exitUsage, err)
	}
	return file, nil
}

// readerUntilDone lets a signal end the reading of a stream that may stay silent.
func readerUntilDone(ctx context.Context, in io.Reader) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, in)
		writer.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	return reader
}

func isSameFile(a, b string) bool {
	one, err := os.Stat(a)
	other, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(one, other)
}
