package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.internal.blocks.Content;
import java.nio.charset.Charset;
import java.util.List;

/** What planning has learnt about a remote file, so that no other node need fetch its start to find out. */
public record RemoteFacts(boolean gzip, int skipped, String version) {

    static RemoteFacts decode(List<String> values) {
        return new RemoteFacts(Boolean.parseBoolean(values.get(0)), Integer.parseInt(values.get(1)), values.get(2));
    }

    List<String> encode() {
        return List.of("" + gzip, "" + skipped, version);
    }

    Content contentOf(StoredFile file, Charset planned, Charset unmarked) {
        return new Content(file, gzip, skipped > 0 ? planned : unmarked, skipped, version);
    }
}
