package parse

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"schai.ru/schai-host/internal/document"
)

const (
	// engineMemory is what PDFium may take, in WebAssembly's pages of 64 KiB.
	engineMemory = 512 << 20 >> 16
	// pagesAtOnce is how many pages one instance of PDFium reads. It frees its caches and handles only when it ends.
	pagesAtOnce = 50
)

// startEngine compiles PDFium, which takes seconds, or finds it compiled in the cache. It gets no access to files.
func startEngine(cached bool) (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(engineMemory).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if folder, err := os.UserCacheDir(); err == nil && cached {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "schai-host", "pdf")); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), min(runtime.NumCPU(), 4)),
		RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard, MaxTotal: 1,
	})
}

func readPDF(data []byte, out *output) error {
	out.Kind = document.PDF
	engine, err := startEngine(true)
	if err != nil { // the cache may be damaged, or the disk full
		engine, err = startEngine(false)
	}
	if err != nil {
		return document.ErrNoParser
	}
	defer engine.Close()
	for first := 0; first == 0 || first < out.Pages && !out.isFull(); first += pagesAtOnce {
		if err := readPages(engine, data, first, out); err != nil {
			return err
		}
	}
	return nil
}

func readPages(engine pdfium.Pool, data []byte, first int, out *output) error {
	instance, err := engine.GetInstanceWithContext(context.Background())
	if err != nil {
		return document.ErrNoParser
	}
	defer instance.Close()
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return document.ErrLocked
	}
	if err != nil {
		return err
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return err
	}
	if out.Pages = count.PageCount; out.Pages > document.MaxPages {
		return document.ErrTooLong
	}
	for i := first; i < min(first+pagesAtOnce, out.Pages) && !out.isFull(); i++ {
		lines, isScan, err := readPage(instance, requests.FPDF_LoadPage{Document: opened.Document, Index: i})
		switch {
		case err != nil && !out.hasWords && i == out.Pages-1:
			return err
		case err != nil:
			out.mark(document.Line{Text: fmt.Sprintf("[page %d: broken, not read]", i+1)})
		case isScan:
			out.Scanned++
			out.mark(document.Line{Text: fmt.Sprintf("[page %d: a picture, not read]", i+1)})
		case out.Pages > 1:
			out.mark(document.Line{Text: fmt.Sprintf("[page %d]", i+1)})
		}
		for _, line := range lines {
			out.add(line)
		}
	}
	return nil
}
