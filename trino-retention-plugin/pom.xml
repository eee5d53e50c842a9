<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoretention</groupId>
        <artifactId>trino-retention</artifactId>
        <version>0.3.0</version>
    </parent>

    <artifactId>trino-retention-plugin</artifactId>
    <packaging>trino-plugin</packaging>
    <description>The Trino plugin</description>

    <properties>
        <!-- Jackson's annotations come from the server, so the rest must not be newer than in the oldest supported Trino -->
        <dep.plugin-jackson.version>2.19.4</dep.plugin-jackson.version>
        <!-- Trino 476 runs on Java 24, which newer Airlift releases do not -->
        <project.build.targetJdk>24</project.build.targetJdk>
        <dep.airlift.version>336</dep.airlift.version>
        <!-- The Airlift of dep.trino.version, for the cluster that the tests start -->
        <dep.trino-airlift.version>439</dep.trino-airlift.version>

        <air.test.jvmsize>4g</air.test.jvmsize>
        <excludedGroups>store</excludedGroups>
        <air.test.jvm.additional-arguments>--add-modules=jdk.incubator.vector --sun-misc-unsafe-memory-access=allow -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m</air.test.jvm.additional-arguments>
    </properties>

    <!-- The exclusions keep what is never loaded out of the zip -->
    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>com.fasterxml.jackson.core</groupId>
                <artifactId>jackson-core</artifactId>
                <version>${dep.plugin-jackson.version}</version>
            </dependency>

            <dependency>
                <groupId>com.fasterxml.jackson.core</groupId>
                <artifactId>jackson-databind</artifactId>
                <version>${dep.plugin-jackson.version}</version>
            </dependency>

            <dependency>
                <groupId>com.fasterxml.jackson.module</groupId>
                <artifactId>jackson-module-blackbird</artifactId>
                <version>${dep.plugin-jackson.version}</version>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <dependencies>

        <dependency>
            <groupId>com.carrotsearch</groupId>
            <artifactId>hppc</artifactId>
        </dependency>

        <dependency>
            <groupId>com.fasterxml.jackson.core</groupId>
            <artifactId>jackson-core</artifactId>
        </dependency>

        <dependency>
            <groupId>com.fasterxml.jackson.core</groupId>
            <artifactId>jackson-databind</artifactId>
        </dependency>

        <dependency>
            <groupId>com.fasterxml.jackson.datatype</groupId>
            <artifactId>jackson-datatype-jdk8</artifactId>
            <version>${dep.plugin-jackson.version}</version>
        </dependency>

        <dependency>
            <groupId>com.fasterxml.jackson.datatype</groupId>
            <artifactId>jackson-datatype-jsr310</artifactId>
            <version>${dep.plugin-jackson.version}</version>
        </dependency>

        <dependency>
            <groupId>com.google.errorprone</groupId>
            <artifactId>error_prone_annotations</artifactId>
        </dependency>

        <dependency>
            <groupId>com.google.guava</groupId>
            <artifactId>guava</artifactId>
            <exclusions>
                <exclusion>
                    <groupId>com.google.errorprone</groupId>
                    <artifactId>error_prone_annotations</artifactId>
                </exclusion>
                <exclusion>
                    <groupId>com.google.j2objc</groupId>
                    <artifactId>j2objc-annotations</artifactId>
                </exclusion>
                <exclusion>
                    <groupId>org.jspecify</groupId>
                    <artifactId>jspecify</artifactId>
                </exclusion>
            </exclusions>
        </dependency>

        <dependency>
            <groupId>io.airlift</groupId>
            <artifactId>configuration</artifactId>
            <version>${dep.airlift.version}</version>
            <exclusions>
                <exclusion>
                    <groupId>com.google.errorprone</groupId>
                    <artifactId>error_prone_annotations</artifactId>
                </exclusion>
                <exclusion>
                    <groupId>io.airlift</groupId>
                    <artifactId>secrets-spi</artifactId>
                </exclusion>
                <exclusion>
                    <groupId>org.tomlj</groupId>
                    <artifactId>tomlj</artifactId>
                </exclusion>
            </exclusions>
        </dependency>

        <dependency>
            <groupId>io.airlift</groupId>
            <artifactId>log</artifactId>
            <version>${dep.airlift.version}</version>
            <exclusions>
                <exclusion>
                    <groupId>com.google.errorprone</groupId>
                    <artifactId>error_prone_annotations</artifactId>
                </exclusion>
            </exclusions>
        </dependency>

        <dependency>
            <groupId>io.airlift</groupId>
            <artifactId>units</artifactId>
            <version>1.17</version>
        </dependency>

        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>retention-core</artifactId>
        </dependency>

        <dependency>
            <groupId>jakarta.validation</groupId>
            <artifactId>jakarta.validation-api</artifactId>
        </dependency>

        <dependency>
            <groupId>com.fasterxml.jackson.core</groupId>
            <artifactId>jackson-annotations</artifactId>
            <scope>provided</scope>
        </dependency>

        <dependency>
            <groupId>io.airlift</groupId>
            <artifactId>slice</artifactId>
            <scope>provided</scope>
        </dependency>

        <dependency>
            <groupId>io.opentelemetry</groupId>
            <artifactId>opentelemetry-api</artifactId>
            <scope>provided</scope>
        </dependency>

        <dependency>
            <groupId>io.opentelemetry</groupId>
            <artifactId>opentelemetry-context</artifactId>
            <scope>provided</scope>
        </dependency>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-spi</artifactId>
            <version>${dep.trino.version}</version>
            <scope>provided</scope>
        </dependency>

        <!-- Trino generates the reader of our handle in our class loader, and the generated class needs this -->
        <dependency>
            <groupId>com.fasterxml.jackson.module</groupId>
            <artifactId>jackson-module-blackbird</artifactId>
            <scope>runtime</scope>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <plugin>
                <groupId>io.trino</groupId>
                <artifactId>trino-maven-plugin</artifactId>
                <version>26</version>
                <extensions>true</extensions>
            </plugin>

            <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-enforcer-plugin</artifactId>
                <configuration>
                    <rules>
                        <!-- Only what goes into the zip must run on Java 24 -->
                        <enforceBytecodeVersion>
                            <ignoredScopes>test,provided</ignoredScopes>
                        </enforceBytecodeVersion>
                        <!-- Pinned for Trino 476, below the versions that the test cluster asks for -->
                        <requireUpperBoundDeps>
                            <excludes>
                                <exclude>com.fasterxml.jackson.core:jackson-core</exclude>
                                <exclude>com.fasterxml.jackson.core:jackson-databind</exclude>
                                <exclude>com.fasterxml.jackson.datatype:jackson-datatype-jdk8</exclude>
                                <exclude>com.fasterxml.jackson.datatype:jackson-datatype-jsr310</exclude>
                                <exclude>com.fasterxml.jackson.module:jackson-module-blackbird</exclude>
                                <exclude>io.airlift:configuration</exclude>
                                <exclude>io.airlift:log</exclude>
                            </excludes>
                        </requireUpperBoundDeps>
                    </rules>
                </configuration>
            </plugin>

            <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-surefire-plugin</artifactId>
                <configuration>
                    <!-- The test cluster shares one class path with the plugin, and needs newer libraries than the zip has -->
                    <classpathDependencyExcludes>
                        <exclude>com.fasterxml.jackson.core:jackson-core</exclude>
                        <exclude>com.fasterxml.jackson.core:jackson-databind</exclude>
                        <exclude>com.fasterxml.jackson.module:jackson-module-blackbird</exclude>
                        <exclude>io.airlift:configuration</exclude>
                        <exclude>io.airlift:log</exclude>
                    </classpathDependencyExcludes>
                    <additionalClasspathDependencies>
                        <additionalClasspathDependency>
                            <groupId>com.fasterxml.jackson.core</groupId>
                            <artifactId>jackson-core</artifactId>
                            <version>${dep.jackson.version}</version>
                        </additionalClasspathDependency>
                        <additionalClasspathDependency>
                            <groupId>com.fasterxml.jackson.core</groupId>
                            <artifactId>jackson-databind</artifactId>
                            <version>${dep.jackson.version}</version>
                        </additionalClasspathDependency>
                        <additionalClasspathDependency>
                            <groupId>com.fasterxml.jackson.module</groupId>
                            <artifactId>jackson-module-blackbird</artifactId>
                            <version>${dep.jackson.version}</version>
                        </additionalClasspathDependency>
                        <additionalClasspathDependency>
                            <groupId>io.airlift</groupId>
                            <artifactId>configuration</artifactId>
                            <version>${dep.trino-airlift.version}</version>
                        </additionalClasspathDependency>
                        <additionalClasspathDependency>
                            <groupId>io.airlift</groupId>
                            <artifactId>log</artifactId>
                            <version>${dep.trino-airlift.version}</version>
                        </additionalClasspathDependency>
                    </additionalClasspathDependencies>
                </configuration>
            </plugin>

            <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-dependency-plugin</artifactId>
                <configuration>
                    <!-- Only the tests name Guice, but Airlift's configuration needs it in the zip -->
                    <ignoredDependencies>
                        <ignoredDependency>com.google.inject:guice</ignoredDependency>
                    </ignoredDependencies>
                </configuration>
            </plugin>

            <plugin>
                <groupId>org.basepom.maven</groupId>
                <artifactId>duplicate-finder-maven-plugin</artifactId>
                <configuration>
                    <!-- The tests put connectors that Trino loads separately on one class path -->
                    <checkTestClasspath>false</checkTestClasspath>
                </configuration>
            </plugin>
        </plugins>
    </build>
    <profiles>
        <!-- Off for -Dmaven.test.skip, which builds no test jar of the core, and should not download a Trino cluster -->
        <profile>
            <id>test-dependencies</id>
            <activation>
                <property>
                    <name>!maven.test.skip</name>
                </property>
            </activation>
            <dependencies>

                <dependency>
                    <groupId>io.airlift</groupId>
                    <artifactId>concurrent</artifactId>
                    <version>${dep.trino-airlift.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.airlift</groupId>
                    <artifactId>configuration-testing</artifactId>
                    <version>${dep.airlift.version}</version>
                    <scope>test</scope>
                </dependency>
                <dependency>
                    <groupId>io.airlift</groupId>
                    <artifactId>log-manager</artifactId>
                    <version>${dep.trino-airlift.version}</version>
                    <scope>test</scope>
                </dependency>
                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-client</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-exchange-filesystem</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-hive</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-iceberg</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-main</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-main</artifactId>
                    <version>${dep.trino.version}</version>
                    <type>test-jar</type>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-testing</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-testing-services</artifactId>
                    <version>${dep.trino.version}</version>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trinoretention</groupId>
                    <artifactId>retention-core</artifactId>
                    <version>${project.version}</version>
                    <type>test-jar</type>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>io.trinoretention</groupId>
                    <artifactId>retention-launcher</artifactId>
                    <scope>test</scope>
                    <exclusions>
                        <exclusion>
                            <groupId>*</groupId>
                            <artifactId>*</artifactId>
                        </exclusion>
                    </exclusions>
                </dependency>

                <dependency>
                    <groupId>org.assertj</groupId>
                    <artifactId>assertj-core</artifactId>
                    <scope>test</scope>
                </dependency>

                <dependency>
                    <groupId>org.junit.jupiter</groupId>
                    <artifactId>junit-jupiter-api</artifactId>
                    <scope>test</scope>
                </dependency>
                <dependency>
                    <groupId>org.junit.jupiter</groupId>
                    <artifactId>junit-jupiter-engine</artifactId>
                    <scope>test</scope>
                </dependency>
                <dependency>
                    <groupId>org.junit.jupiter</groupId>
                    <artifactId>junit-jupiter-params</artifactId>
                    <scope>test</scope>
                </dependency>
            </dependencies>
        </profile>
    </profiles>
</project>
