<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.clusterboost</groupId>
    <artifactId>cluster-boost-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>batch-cluster-starter</artifactId>
  <name>${project.artifactId}</name>
  <description>Clustered jobs whose work is handed out by Ignite</description>

  <properties>
    <module.name>io.clusterboost.batch.ignite</module.name>
    <unpublished>false</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.clusterboost</groupId>
      <artifactId>batch-cluster-jdbc-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>io.clusterboost</groupId>
      <artifactId>cluster-boost-ignite</artifactId>
    </dependency>
    <dependency>
      <groupId>io.clusterboost</groupId>
      <artifactId>cluster-boost-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Most of this jar's API in 0.1.0 now comes with batch-cluster-jdbc-starter. -->
      <id>since-0.1.0</id>
      <activation>
        <property>
          <name>baseline</name>
          <value>0.1.0</value>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <configuration>
              <newVersions>
                <configurationFile>
                  <path>${project.build.directory}/${project.build.finalName}.jar</path>
                </configurationFile>
                <configurationFile>
                  <path>${project.basedir}/../batch-cluster-jdbc-starter/target/batch-cluster-jdbc-starter-${project.version}.jar</path>
                </configurationFile>
              </newVersions>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
