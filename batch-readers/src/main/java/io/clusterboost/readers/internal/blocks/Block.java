package io.clusterboost.readers.internal.blocks;

import java.util.zip.CRC32C;

/** Whole records of a file: the unit that is found by its offset, and checked before any of it is used. */
public record Block(long offset, int length, long firstLine, int checksum) {

    public static Block of(long offset, byte[] bytes, int length, long firstLine) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return new Block(offset, length, firstLine, (int) checksum.getValue());
    }

    public long end() {
        return offset + length;
    }

    public boolean matches(byte[] bytes) {
        return equals(of(offset, bytes, length, firstLine));
    }
}
