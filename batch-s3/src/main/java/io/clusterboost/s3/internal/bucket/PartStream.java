package io.clusterboost.s3.internal.bucket;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Cuts what is written into the parts of an upload, and holds one of them in memory. Closing it sends nothing. */
final class PartStream extends OutputStream {

    private static final int FIRST_PART_BYTES = 8 << 20;

    /** S3 takes no more, and the size is not known beforehand. So the parts double in size, in five steps. */
    private static final int MOST_PARTS = 10_000;

    private final Upload upload;
    private byte[] part = new byte[0];
    private int length;

    PartStream(Upload upload) {
        this.upload = upload;
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        for (int done = 0; done < count; ) {
            if (length == partBytes()) {
                send();
            }
            int taken = Math.min(count - done, partBytes() - length);
            if (length + taken > part.length) {
                part = Arrays.copyOf(part, Math.min(partBytes(), 2 * (length + taken)));
            }
            System.arraycopy(bytes, offset + done, part, length, taken);
            length += taken;
            done += taken;
        }
    }

    /** Sends what is held as the next part. Only the last may be short, or empty. */
    void send() throws IOException {
        if (upload.parts() == MOST_PARTS) {
            throw new IOException("an export to a bucket holds at most 500 GB");
        }
        upload.add(part, length);
        length = 0;
    }

    private int partBytes() {
        return FIRST_PART_BYTES << (upload.parts() / (MOST_PARTS / 5));
    }
}
