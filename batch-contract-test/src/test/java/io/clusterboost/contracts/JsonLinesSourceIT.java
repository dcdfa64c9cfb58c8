package io.clusterboost.contracts;

import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.test.internal.http.FileServer;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.springframework.util.function.ThrowingSupplier;

/** At a web address, so that the suite covers that storage too. */
class JsonLinesSourceIT extends SourceContract<Note> {

    private FileServer server;

    @Override
    protected List<Note> createInput(Sandbox sandbox) throws IOException {
        List<Note> notes = Note.upTo(1500);
        server = new FileServer(new Writers(sandbox.dataSource())
                .jsonLines("notes.jsonl", Note.class)
                .stage("run", notes));
        Files.writeString(sandbox.folder().resolve("address"), server.address("in.jsonl"));
        return notes;
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Override
    protected Source<Note> source(Sandbox sandbox) {
        ThrowingSupplier<String> address =
                () -> Files.readString(sandbox.folder().resolve("address"));
        return new Readers(sandbox.dataSource()).jsonLines(address.get(), Note.class);
    }
}
