package io.clusterboost.contracts;

import java.util.List;
import java.util.stream.IntStream;

/** An item whose text needs quotes in a file, and spans lines. */
record Note(int id, String text) {

    static Note numbered(int id) {
        return new Note(id, "note, \"" + id + "\"\n" + "é".repeat(id % 90));
    }

    static List<Note> upTo(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(Note::numbered).toList();
    }
}
