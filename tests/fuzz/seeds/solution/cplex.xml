<CPLEXSolution><header objectiveValue="1" solutionStatusValue="101" writeLevel="3"/><variables><variable name="x" index="0" value="1"/></variables></CPLEXSolution>
