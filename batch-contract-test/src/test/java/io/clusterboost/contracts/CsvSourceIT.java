package io.clusterboost.contracts;

import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;

class CsvSourceIT extends SourceContract<Note> {

    @Override
    protected List<Note> createInput(Sandbox sandbox) throws IOException {
        List<Note> notes = Note.upTo(5000);
        Files.writeString(
                sandbox.folder().resolve("notes.csv"),
                notes.stream()
                        .map(note -> note.id() + ",\"" + note.text().replace("\"", "\"\"") + "\"\n")
                        .collect(Collectors.joining("", "id,text\n", "")));
        return notes;
    }

    @Override
    protected Source<Note> source(Sandbox sandbox) {
        return new Readers(sandbox.dataSource()).csv(sandbox.folder().resolve("notes.csv"), Note.class);
    }
}
