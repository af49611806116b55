package loss

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"io/fs"
	"os"
	"strconv"

	"permhook/internal/system"
)

// hasContent reports whether a file or a link holds just what a blob does. Past a budget, it reports false.
func (f *Finder) hasContent(name string, info fs.FileInfo, id string) bool {
	const priceOfOpening, budget = 8 << 10, 512 << 20
	if f.hashed+info.Size() > budget {
		return false
	}
	f.hashed += info.Size() + priceOfOpening
	digest := newBlobDigest(id, info.Size())
	if copyContent(digest, name, info) == nil && hex.EncodeToString(digest.Sum(nil)) == id {
		return true
	}
	return system.IsWindows && hasContentWithCRLF(name, info, id)
}

// hasContentWithCRLF reports whether a file is a blob with each LF turned into CRLF, as Git for Windows checks it out.
func hasContentWithCRLF(name string, info fs.FileInfo, id string) bool {
	const largest = 16 << 20
	var content bytes.Buffer
	if info.Size() > largest || copyContent(&content, name, info) != nil {
		return false
	}
	text := bytes.ReplaceAll(content.Bytes(), []byte("\r\n"), []byte("\n"))
	everyLine := content.Len()-len(text) == bytes.Count(text, []byte("\n"))
	if !everyLine || bytes.ContainsAny(text, "\x00\r") { // git converts no such file
		return false
	}
	digest := newBlobDigest(id, int64(len(text)))
	digest.Write(text)
	return hex.EncodeToString(digest.Sum(nil)) == id
}

// newBlobDigest starts to compute the id of a blob, with the hash function that another id shows.
func newBlobDigest(like string, size int64) hash.Hash {
	digest := sha1.New()
	if len(like) == 2*sha256.Size {
		digest = sha256.New()
	}
	digest.Write([]byte("blob " + strconv.FormatInt(size, 10) + "\x00"))
	return digest
}

func copyContent(to io.Writer, name string, info fs.FileInfo) error {
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := system.Readlink(name)
		if err == nil {
			_, err = io.WriteString(to, target)
		}
		return err
	}
	if !info.Mode().IsRegular() {
		return fs.ErrInvalid
	}
	file, err := system.OpenFile(name, os.O_RDONLY|system.NonBlock|system.NoFollow, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, io.LimitReader(file, info.Size()+1))
	return err
}
