EMBEDDED := $(EMBEDDED) src/proof/python_proof.py
