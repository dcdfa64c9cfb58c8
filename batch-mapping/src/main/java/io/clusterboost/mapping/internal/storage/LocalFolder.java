package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.core.io.FileSystemResource;

/** A disk cannot make a move conditional, so a file is looked at just before it is moved or deleted. */
record LocalFolder(Path path) implements Folder {

    @Override
    public String location(String name) {
        return path.resolve(name).toString();
    }

    @Override
    public StoredFile file(String name) {
        return new ResourceFile(new FileSystemResource(path.resolve(name)));
    }

    @Override
    public List<Entry> list() throws IOException {
        return list("", false);
    }

    @Override
    public List<Entry> listBelow(String folder) throws IOException {
        return list(folder + "/", true);
    }

    private List<Entry> list(String prefix, boolean deep) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path.resolve(prefix))) {
            for (Path child : children) {
                String name = prefix + child.getFileName();
                find(name).ifPresent(entries::add);
                if (deep && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    entries.addAll(listBelow(name));
                }
            }
        } catch (NoSuchFileException noFolder) {
            return List.of();
        }
        entries.sort(Comparator.comparing(Entry::name));
        return entries;
    }

    @Override
    public Optional<Entry> find(String name) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(path.resolve(name), BasicFileAttributes.class);
            return file.isRegularFile()
                    ? Optional.of(
                            new Entry(name, file.size(), file.lastModifiedTime().toString()))
                    : Optional.empty();
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        }
    }

    @Override
    public boolean move(Entry file, String name) throws IOException {
        Path target = path.resolve(name);
        Files.createDirectories(target.resolveSibling(""));
        try {
            if (!isUnchanged(file)) {
                return false;
            }
            Files.move(path.resolve(file.name()), target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (NoSuchFileException movedByAnother) {
            return false;
        } finally {
            removeEmptyFolderOf(file.name());
            removeEmptyFolderOf(name);
        }
    }

    @Override
    public boolean delete(Entry file) throws IOException {
        boolean deleted = isUnchanged(file) && Files.deleteIfExists(path.resolve(file.name()));
        removeEmptyFolderOf(file.name());
        return deleted;
    }

    /** As in a bucket, a folder such as {@code work/17} goes with its last file. One such as {@code work} stays. */
    private void removeEmptyFolderOf(String name) throws IOException {
        try {
            if (Path.of(name).getNameCount() > 2) {
                Files.deleteIfExists(path.resolve(name).resolveSibling(""));
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It stays.
        }
    }

    private boolean isUnchanged(Entry file) throws IOException {
        return find(file.name()).equals(Optional.of(file));
    }
}
