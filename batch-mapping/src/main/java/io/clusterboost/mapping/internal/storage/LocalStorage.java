package io.clusterboost.mapping.internal.storage;

import io.clusterboost.mapping.BadDataException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternUtils;
import org.springframework.util.StringUtils;

/** Paths, and Spring's locations such as {@code classpath:rates.csv}. */
final class LocalStorage implements Storage {

    @Override
    public boolean serves(String location) {
        return !StringUtils.startsWithIgnoreCase(location, "s3:");
    }

    @Override
    public StoredFile file(String location) {
        return new ResourceFile(
                ResourcePatternUtils.isUrl(location)
                        ? new PathMatchingResourcePatternResolver().getResource(location)
                        : new FileSystemResource(location));
    }

    /** In a URL, a question mark begins the query. */
    @Override
    public boolean isPattern(String location) {
        return location.contains("*") || (location.contains("?") && !ResourcePatternUtils.isUrl(location));
    }

    @Override
    public List<StoredFile> list(String pattern) throws IOException {
        try {
            return Arrays.stream(new PathMatchingResourcePatternResolver()
                            .getResources(ResourcePatternUtils.isUrl(pattern) ? pattern : asUrl(pattern)))
                    .filter(resource -> !isFolder(resource))
                    .sorted(Comparator.comparing(Resource::getDescription))
                    .<StoredFile>map(ResourceFile::new)
                    .toList();
        } catch (FileNotFoundException noFolder) {
            return List.of();
        }
    }

    @Override
    public FileTarget target(String location) {
        return new LocalTarget(path(location, "A file cannot be exported to "));
    }

    @Override
    public Folder folder(String location) {
        return new LocalFolder(path(location, "Files cannot be moved in ").toAbsolutePath());
    }

    private static Path path(String location, String refusal) {
        if (ResourcePatternUtils.isUrl(location) && !location.startsWith("file:")) {
            throw new BadDataException(refusal + location.split(":", 2)[0] + ":. Name a path.");
        }
        return location.startsWith("file:") ? Path.of(URI.create(location)) : Path.of(location);
    }

    /** The folders before the first wildcard may have characters that mean something in a URL. */
    private static String asUrl(String pattern) {
        String slashed = pattern.replace(File.separatorChar, '/');
        int folderEnd = slashed.split("[*?]", -1)[0].lastIndexOf('/') + 1;
        String folder = Path.of(slashed.substring(0, folderEnd))
                .toAbsolutePath()
                .normalize()
                .toUri()
                .toString();
        return folder + (folder.endsWith("/") ? "" : "/") + slashed.substring(folderEnd);
    }

    private static boolean isFolder(Resource resource) {
        try {
            return resource.isFile()
                    ? resource.getFile().isDirectory()
                    : resource.getURL().getPath().endsWith("/");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
