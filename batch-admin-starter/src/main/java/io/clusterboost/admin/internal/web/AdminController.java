package io.clusterboost.admin.internal.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.web.bind.annotation.ResponseBody;

/**
 * Marks a bean whose request mappings are served below the API's base path, behind its access rules, limits and error
 * replies. It is no {@code @Controller}, so the application's own handler mapping never serves it unguarded.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ResponseBody
public @interface AdminController {

    /** Serves below the dashboard's path instead, where a link on another site may lead. */
    boolean page() default false;
}
