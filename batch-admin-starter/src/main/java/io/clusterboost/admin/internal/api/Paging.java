package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Keeps a list within the limit. JBeret's lists are bare arrays, so a {@code Link} header tells of a further page. */
record Paging(int limit) {

    /** @param count 0 for as many as are allowed */
    int size(int count) {
        if (count < 0 || count > limit) {
            throw AdminException.badRequest("count must be from 0 to %d, and is %d".formatted(limit, count));
        }
        return count == 0 ? limit : count;
    }

    static long offset(long start) {
        if (start < 0) {
            throw AdminException.badRequest("start must not be negative, and is " + start);
        }
        return start;
    }

    /**
     * @param read gives at most so many entries
     * @param parameter the one that says where the next page begins
     * @param next its value, given this page
     */
    <T> ResponseEntity<List<T>> reply(
            int count, IntFunction<List<T>> read, String parameter, Function<List<T>, Long> next) {
        int size = size(count);
        List<T> found = read.apply(size + 1);
        if (found.size() <= size) {
            return ResponseEntity.ok(found);
        }
        List<T> page = found.subList(0, size);
        String address = ServletUriComponentsBuilder.fromCurrentRequest()
                .replaceQueryParam(parameter, next.apply(page))
                .build()
                .toUriString();
        return ResponseEntity.ok()
                .header(HttpHeaders.LINK, "<" + address + ">; rel=\"next\"")
                .body(page);
    }
}
