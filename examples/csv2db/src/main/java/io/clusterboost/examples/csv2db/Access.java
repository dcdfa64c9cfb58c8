package io.clusterboost.examples.csv2db;

import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.EndpointRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.util.Assert;

/** The users {@code reader} and {@code operator}, with HTTP Basic and no session, so that any replica can answer. */
@Configuration(proxyBeanMethods = false)
@Profile("cluster")
class Access {

    @Bean
    SecurityFilterChain filters(HttpSecurity http) {
        return http.authorizeHttpRequests(
                        requests -> requests.requestMatchers(EndpointRequest.to("health", "prometheus"))
                                .permitAll()
                                .anyRequest()
                                .authenticated())
                .httpBasic(Customizer.withDefaults())
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .build();
    }

    /** Not {@code InMemoryUserDetailsManager}, which would move to bcrypt, and so make every request slow. */
    @Bean
    UserDetailsService users(
            @Value("${csv2db.reader-password:}") String reader,
            @Value("${csv2db.operator-password:}") String operator) {
        Assert.isTrue(
                !reader.isBlank() && !operator.isBlank(), "Set csv2db.reader-password and csv2db.operator-password");
        Map<String, UserDetails> users = Map.of(
                "reader",
                user("reader", reader, "BATCH_READER"),
                "operator",
                user("operator", operator, "BATCH_OPERATOR"));
        return name -> {
            UserDetails user = users.get(name);
            if (user == null) {
                throw new UsernameNotFoundException("No such user");
            }
            // A copy, as its password is erased once it has been checked.
            return User.withUserDetails(user).build();
        };
    }

    private static UserDetails user(String name, String password, String role) {
        return User.withUsername(name).password("{noop}" + password).roles(role).build();
    }
}
