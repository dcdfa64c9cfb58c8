package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.internal.storage.StoredFile;
import java.util.List;
import java.util.function.Supplier;

/**
 * Where a source's files are.
 *
 * @param name without the folder, which may differ between nodes and restarts
 * @param several whether this is a pattern
 * @param files looks for them afresh
 */
public record FileInput(String name, boolean several, Supplier<List<StoredFile>> files, FileInputs node) {}
