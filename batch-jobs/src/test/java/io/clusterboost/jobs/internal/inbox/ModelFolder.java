package io.clusterboost.jobs.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.springframework.core.io.ByteArrayResource;

/**
 * One node's view of files in memory, whose locations are their names.
 *
 * @param bucket whether a move is a copy and a delete, and not a look and a rename
 * @param point is passed before each thing that the storage does at once
 */
record ModelFolder(SortedMap<String, Stored> files, boolean bucket, Runnable point) implements Folder {

    record Stored(String content, String stamp) {}

    @Override
    public String location(String name) {
        return name;
    }

    @Override
    public StoredFile file(String name) {
        point.run();
        Stored stored = files.get(name);
        return Storages.of(new ByteArrayResource((stored == null ? "" : stored.content()).getBytes(UTF_8)) {
            @Override
            public boolean exists() {
                return stored != null;
            }
        });
    }

    @Override
    public List<Entry> list() {
        return list(name -> !name.contains("/"));
    }

    @Override
    public List<Entry> listBelow(String folder) {
        return list(name -> name.startsWith(folder + "/"));
    }

    @Override
    public Optional<Entry> find(String name) {
        return list(name::equals).stream().findFirst();
    }

    @Override
    public boolean move(Entry file, String name) {
        if (!find(file.name()).equals(Optional.of(file))) {
            return false;
        }
        if (bucket) {
            files.put(name, files.get(file.name()));
            delete(file);
            return true;
        }
        point.run();
        Stored moved = files.remove(file.name());
        if (moved != null) {
            files.put(name, moved);
        }
        return moved != null;
    }

    @Override
    public boolean delete(Entry file) {
        return find(file.name()).equals(Optional.of(file)) && files.remove(file.name()) != null;
    }

    private List<Entry> list(Predicate<String> wanted) {
        point.run();
        return files.entrySet().stream()
                .filter(file -> wanted.test(file.getKey()))
                .map(file -> new Entry(
                        file.getKey(),
                        file.getValue().content().length(),
                        file.getValue().stamp()))
                .toList();
    }
}
