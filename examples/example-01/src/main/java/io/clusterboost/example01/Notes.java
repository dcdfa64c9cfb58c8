package io.clusterboost.example01;

import io.clusterboost.ignite.CommonRepository;
import org.springframework.stereotype.Repository;

/** A cache that is spread over the nodes. */
@Repository
class Notes extends CommonRepository<Notes.Key, Notes.Note> {

    record Key(long id) {}

    record Note(String text) {}
}
