package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.BadDataException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternUtils;
import org.springframework.util.StringUtils;

/**
 * Where a source's files are.
 *
 * @param name without the folder, which may differ between nodes and restarts
 * @param several whether this is a pattern
 */
public record FileInput(String name, boolean several, Supplier<List<Resource>> resources) {

    public static FileInput of(Resource resource) {
        Resource rereadable = resource.isOpen() ? new Spool(resource) : resource;
        return new FileInput(nameOf(resource), false, () -> List.of(rereadable));
    }

    public static FileInput of(String location) {
        PathMatchingResourcePatternResolver resolver = new PathMatchingResourcePatternResolver();
        boolean url = ResourcePatternUtils.isUrl(location);
        // In a web address, a question mark begins the query.
        if (!location.contains("*") && (url || !location.contains("?"))) {
            return of(url ? resolver.getResource(location) : new FileSystemResource(location));
        }
        return new FileInput(StringUtils.getFilename(location), true, () -> {
            List<Resource> found = matching(resolver, url ? location : asUrl(location));
            if (found.isEmpty()) {
                throw new BadDataException("No file matches " + location + ".");
            }
            return found;
        });
    }

    public static String nameOf(Resource resource) {
        return Objects.requireNonNullElse(resource.getFilename(), "CSV input");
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

    private static List<Resource> matching(PathMatchingResourcePatternResolver resolver, String pattern) {
        try {
            return Arrays.stream(resolver.getResources(pattern))
                    .filter(resource -> !isFolder(resource))
                    .sorted(Comparator.comparing(Resource::getDescription))
                    .toList();
        } catch (FileNotFoundException noFolder) {
            return List.of();
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot list " + pattern, failure);
        }
    }
}
