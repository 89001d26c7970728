foreach(case IN ITEMS install archive fetch_content)
  add_test(NAME package.${case}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} from_${case})
  # Installing and packing both write the build folder's install manifest.
  set_tests_properties(package.${case} PROPERTIES
    TIMEOUT 600
    RESOURCE_LOCK install_manifest
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()
