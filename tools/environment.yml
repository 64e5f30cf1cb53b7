# All that building and testing svmip and its Python package need. "make test-conda" uses it.
name: svmip
channels:
  - conda-forge
dependencies:
  # To build the program and the library.
  - cxx-compiler
  - cmake >=3.22
  - make
  - pkg-config
  - coin-or-cbc
  - cli11
  - eigen
  - fmt
  - libboost-devel
  - libiconv
  - libutf8proc
  - nlohmann_json
  - pugixml
  - zlib
  # To build and use the Python package.
  - python >=3.11
  - pip
  - nanobind >=2.4
  - scikit-build-core >=0.10
  - narwhals
  - numpy
  - pandas
  - scikit-learn >=1.6
  - scipy
  # To test them.
  - clangxx
  - git
  - glpk
  - highs
  - ipykernel
  - libsvm
  - nbclient
  - parallel
  - pulp
  - pyomo
  - pytest
  - scip
  - sqlite >=3.35
