<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, whose choice of Spring Boot and of test libraries would pass to every importer. -->
  <groupId>io.clusterboost</groupId>
  <artifactId>cluster-boost-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of all Cluster Boost modules, and of the Spring Batch that they need</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <spring-batch.version>6.1.1</spring-batch.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>batch-cluster-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>batch-mapping</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>batch-metrics-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>batch-readers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>batch-steps</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>batch-writers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>cluster-boost-ignite</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>cluster-boost-ignite-audit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>cluster-boost-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>cluster-boost-test</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>leader-scheduler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.clusterboost</groupId>
        <artifactId>leader-scheduler-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.springframework.batch</groupId>
        <artifactId>spring-batch-bom</artifactId>
        <version>${spring-batch.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
