package io.clusterboost.contracts;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

class FixedWidthSourceIT extends SourceContract<Note> {

    @Override
    protected List<Note> createInput(Sandbox sandbox) throws IOException {
        List<Note> notes = IntStream.rangeClosed(1, 1500)
                .mapToObj(id -> new Note(id, "é".repeat(1 + id % 90)))
                .toList();
        Files.write(
                sandbox.folder().resolve("notes.txt"),
                notes.stream()
                        .map(note -> "%05d%-90s".formatted(note.id(), note.text()))
                        .toList());
        return notes;
    }

    @Override
    protected Source<Note> source(Sandbox sandbox) {
        return new Readers(sandbox.dataSource())
                .fixedWidth(
                        sandbox.folder().resolve("notes.txt"),
                        Note.class,
                        new FixedLayout().digits("id", 5).text("text", 90));
    }
}
