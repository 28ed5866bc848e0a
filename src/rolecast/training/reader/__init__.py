"""The reader's recipe: treebanks in, ONNX graphs out."""
