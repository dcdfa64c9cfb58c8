package io.clusterboost.contracts;

import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.Writers;
import java.util.List;
import org.springframework.batch.infrastructure.item.Chunk;

class TableSourceIT extends SourceContract<Note> {

    @Override
    protected List<Note> createInput(Sandbox sandbox) {
        List<Note> notes = Note.upTo(400);
        sandbox.jdbc().execute("create table note (id int primary key, text varchar(200))");
        new Writers(sandbox.dataSource()).table("note", Note.class).write(new Chunk<>(notes));
        return notes;
    }

    @Override
    protected Source<Note> source(Sandbox sandbox) {
        return new Readers(sandbox.dataSource()).table("note", Note.class);
    }
}
