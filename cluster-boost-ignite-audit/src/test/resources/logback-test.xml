<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="io.clusterboost" level="info"/>
  <logger name="org.apache.ignite" level="${ignite.log:-warn}"/>
  <root level="warn">
    <appender-ref ref="console"/>
  </root>
</configuration>
