package io.clusterboost.example01;

import io.clusterboost.ignite.CommonDataAccessor;
import io.clusterboost.ignite.CommonRepository;
import org.springframework.stereotype.Component;

/** Reads the notes from whichever nodes hold them. */
@Component
class AllNotes extends CommonDataAccessor<Notes.Key, Notes.Note> {

    AllNotes(CommonRepository<Notes.Key, Notes.Note> notes) {
        super(notes);
    }
}
